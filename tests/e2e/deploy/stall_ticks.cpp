// Preloaded into a server, this holds its ticking thread, and no other, while the file `stall` exists.

#include <sys/epoll.h>
#include <unistd.h>

extern "C" int epoll_wait(int epfd, epoll_event* events, int maxevents, int timeout) {
  while (gettid() == getpid() && access("stall", F_OK) == 0) usleep(20'000);
  return epoll_pwait(epfd, events, maxevents, timeout, nullptr);
}
