"""Pure rules from facts and error text to findings."""
