urge_suite(inspect)
