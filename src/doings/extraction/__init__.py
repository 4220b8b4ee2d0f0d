"""Finding what the authors of posts say that they did."""
