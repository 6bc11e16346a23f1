"""What sockets are told: news, presence, feeds and catching up."""
