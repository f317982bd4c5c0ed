#pragma once

// The macros that a game's other headers may define before it includes ours. Each breaks any code that uses its name.
// NOLINTBEGIN(bugprone-macro-parentheses)

// windows.h and rpcndr.h
#define min(a, b) a windows macro
#define max(a, b) a windows macro
#define near a windows macro
#define far a windows macro
#define small a windows macro
#define interface a windows macro

// Unreal
#define check(...) an unreal macro
#define verify(...) an unreal macro
#define ensure(...) an unreal macro
#define PI an unreal macro

// X11
#define Status an x11 macro
#define Bool an x11 macro
#define None an x11 macro
#define Success an x11 macro
#define Always an x11 macro
#define BadValue an x11 macro
#define True an x11 macro
#define False an x11 macro

// Qt. Its real ones are mostly empty, which can change what code means and leave it compiling.
#define signals a qt macro
#define slots a qt macro
#define emit a qt macro
#define foreach(...) a qt macro
#define forever a qt macro

// NOLINTEND(bugprone-macro-parentheses)
