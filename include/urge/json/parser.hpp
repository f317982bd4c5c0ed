#pragma once

#include "problems.hpp"

namespace urge::detail {

/// Parses `text` into `document`, and sets the root of `findings` if that is complete. A misplaced comma is reported
/// and mended; each costs another pass, so large texts get fewer.
void parse(std::string_view text, Document& document, JsonProblems& findings);

} // namespace urge::detail
