"""Who the characters are. Each is an identity in the record, whatever their name or seat."""
