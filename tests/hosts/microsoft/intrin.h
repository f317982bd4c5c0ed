#pragma once

// A stand-in for the two functions that urge takes from Microsoft's header of this name.
// clang has them built in, under other rules.
#undef _xgetbv
#define __cpuidex stand_in_cpuidex
#define _xgetbv stand_in_xgetbv

inline void __cpuidex(int registers[4], int leaf, int part) {
    __asm__("cpuid" : "=a"(registers[0]), "=b"(registers[1]), "=c"(registers[2]), "=d"(registers[3]) : "a"(leaf), "c"(part));
}

inline unsigned long long _xgetbv(unsigned number) {
    unsigned low = 0;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(number) : "edx");
    return low;
}
