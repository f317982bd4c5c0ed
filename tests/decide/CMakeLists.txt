urge_suite(decide)
