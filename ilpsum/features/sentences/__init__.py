"""What the sentence models read: a text without a parser, one parsed sentence, its words, and its predecessors."""
