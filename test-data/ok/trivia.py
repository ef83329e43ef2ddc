# head

if a:  # why
    b = \
        1
    # inner
# outer
c
