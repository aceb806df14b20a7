"""Layer 2: the rules of play, each written once against a `Table`."""
