print "Python 2, and none of agentcap's business"
