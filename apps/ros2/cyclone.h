#pragma once

/// A function of Cyclone DDS. With OpenSSL and iceoryx it would add a third to the start of every command, so
/// it is loaded when the first one is called.
#define CYCLONE(name) ((__typeof__(&(name)))cyclone_symbol(#name))

#ifdef __cplusplus
extern "C"
#endif
    /// Throws InputError if Cyclone DDS is not installed.
    void*
    cyclone_symbol(const char* name);
