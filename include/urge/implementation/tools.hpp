#pragma once

// The definitions behind <urge/tools.hpp>. It needs nlohmann_json.

#include <urge/json/tools.ipp>
