"""What a teacher hands out or keeps: worksheets, quiz questions and the key."""
