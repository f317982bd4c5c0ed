#pragma once

// The definitions behind <urge/determinism.hpp>.

#include <urge/inspect/determinism/pinned_scores.ipp>
