def f():
<<<<<<< ours
    a
=======
    b
>>>>>>> theirs
