"""What a partly judged pool says of the whole: classes still to find, scores and ranks."""
