"""Problems that suit paper, found by a bounded search."""
