// One game of two files. This is compiled twice: with -DAVX_FILE -mavx2, and without.
#include "cats.hpp"

urge::Brain<hosts::Cat> brain_from_avx_file();
void play_in_avx_file(const urge::Brain<hosts::Cat>& brain);

#ifdef AVX_FILE

urge::Brain<hosts::Cat> brain_from_avx_file() { return hosts::cat_brain(); }
void play_in_avx_file(const urge::Brain<hosts::Cat>& brain) { hosts::play(brain); }

#else

/// With an argument, it also calls into the other file.
int main(int count, char** /*arguments*/) {
    hosts::play(hosts::cat_brain());
    if (count == 1) return 0;
    hosts::play(brain_from_avx_file());
    play_in_avx_file(hosts::cat_brain());
}

#endif
