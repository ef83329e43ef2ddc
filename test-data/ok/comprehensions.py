{a: [*b for b in c if b] for a in d}
