# EnTT and oneTBB: the installed packages, or else pinned releases.
include(FetchContent)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)

find_package(EnTT 3.12 QUIET)
if(NOT EnTT_FOUND)
    message(STATUS "EnTT is not installed; fetching v3.16.0")
    FetchContent_Declare(EnTT URL https://github.com/skypjack/entt/archive/v3.16.0.tar.gz
                         URL_HASH SHA256=7d7b4037b737992342049ffab14f22fa10243e01664f8c3a0657aa247ac52f71)
    FetchContent_MakeAvailable(EnTT)
endif()

find_package(TBB 2021 QUIET)
if(NOT TBB_FOUND)
    message(STATUS "oneTBB is not installed; fetching v2022.0.0")
    set(TBB_TEST OFF)
    set(TBB_STRICT OFF)
    set(TBBMALLOC_BUILD OFF)
    FetchContent_Declare(TBB URL https://github.com/uxlfoundation/oneTBB/archive/v2022.0.0.tar.gz
                         URL_HASH SHA256=e8e89c9c345415b17b30a2db3095ba9d47647611662073f7fbf54ad48b7f3c2a)
    FetchContent_MakeAvailable(TBB)
endif()
