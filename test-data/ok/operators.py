a = -b ** 2 + c * d if not e < f <= g else h or i
