"""What the source shows about agent loops, graphs and tools. No module here holds a framework's name."""
