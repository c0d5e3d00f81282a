"""The three algorithms, each recording its steps as immutable snapshots."""
