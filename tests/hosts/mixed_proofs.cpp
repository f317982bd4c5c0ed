// Compiled twice: with -ffast-math, and without. Each file must get its own prover, whichever is linked first.
#include <urge/inspect/prove/prove.hpp>

#include <urge/implementation/core.hpp>
#include <urge/implementation/explain.hpp>
#include <urge/implementation/prove.hpp>

static urge::Proofs proofs() {
    return urge::prove(urge::Graph{.options = {{.name = "nap", .score = urge::Expression{.value = 1}}}});
}

bool fast_file_is_refused();

#ifdef __FAST_MATH__
bool fast_file_is_refused() { return proofs().text().find("without -ffast-math") != urge::String::npos; }
#else
int main() { return proofs() && fast_file_is_refused() ? 0 : 1; }
#endif
