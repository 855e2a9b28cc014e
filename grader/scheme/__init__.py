"""What authors use: writing, freezing and proving a mark scheme. No handout has this."""
