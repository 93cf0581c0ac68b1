"""A view in, components or a picture out. No I/O."""
