#pragma once

// The definitions behind <urge/plot.hpp>.

#include <urge/inspect/plot/plot.ipp>
