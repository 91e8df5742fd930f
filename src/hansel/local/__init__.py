"""Runs the whole product on one machine: finds the programs, starts them and keeps them alive."""
