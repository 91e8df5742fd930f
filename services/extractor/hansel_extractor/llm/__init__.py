"""The model engine: a language model proposes the evidence, and code checks it."""
