"""What every package uses: text, names, schemas and the disk."""
