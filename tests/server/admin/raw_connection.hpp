#pragma once

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <string>

namespace mastaba::test {

// A client on loopback that sends what it likes, when it likes. A read gives up after a minute.
class RawConnection {
 public:
  RawConnection(std::uint16_t port, std::string_view bytes) {
    const timeval timeout{60, 0};
    ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    const sockaddr_in server{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(::connect(socket_, reinterpret_cast<const sockaddr*>(&server), sizeof server), 0);
    send(bytes);
  }
  RawConnection(const RawConnection&) = delete;
  ~RawConnection() { ::close(socket_); }

  void send(std::string_view bytes) const { ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

  // Fewer bytes if the server closes first.
  std::string receive(std::size_t bytes) const {
    std::string text(bytes, ' ');
    text.resize(std::max<ssize_t>(::recv(socket_, text.data(), bytes, MSG_WAITALL), 0));
    return text;
  }

  std::string status() const {
    const std::string start = receive(std::string_view("HTTP/1.1 200").size());
    return start.substr(start.find(' ') + 1);
  }

  std::string rest() const {
    std::string text;
    for (std::string piece = receive(65536); !piece.empty(); piece = receive(65536)) text += piece;
    return text;
  }

 private:
  int socket_ = ::socket(AF_INET, SOCK_STREAM, 0);
};

}  // namespace mastaba::test
