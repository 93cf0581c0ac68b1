"""A table before Start: seats, codes, invitations, guests and strangers."""
