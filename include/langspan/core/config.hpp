#pragma once

// The library is header-only unless LANGSPAN_COMPILED is defined, as the target langspan::compiled
// does. Code that is slow to compile stands in `detail/NAME_impl.hpp`, with LANGSPAN_INLINE on each
// definition. `NAME.hpp` ends by including that file, or else a file in `src/` builds it once.
// A virtual member has the macro on its declaration too. Otherwise GCC compiles all the virtual
// members of every class that a header-only program includes, used or not.

#ifdef LANGSPAN_COMPILED
#define LANGSPAN_INLINE
#else
#define LANGSPAN_INLINE inline
#endif
