"""The public API: it joins reading, the engine, narration and rendering."""
