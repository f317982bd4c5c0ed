#pragma once

// The definitions behind situations and explanations, which <urge/testing.hpp> and <urge/plot.hpp> share.

#include <urge/inspect/explain/assertions.ipp>
#include <urge/inspect/explain/explain.ipp>
#include <urge/inspect/explain/explainer.ipp>
#include <urge/inspect/explain/explanation.ipp>
#include <urge/inspect/situation/situation.ipp>
#include <urge/inspect/situation/stand_in.ipp>
