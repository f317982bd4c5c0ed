urge_suite(prove)
