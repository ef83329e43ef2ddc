print "a"
b = = 0777
