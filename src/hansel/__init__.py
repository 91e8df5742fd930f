"""HANSEL finds the pages and snippets that a web agent's answer rests on."""
