#pragma once

// inet_ntop and inet_pton, which every system has in another header.
#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#endif
