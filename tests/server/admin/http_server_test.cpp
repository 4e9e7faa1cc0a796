#include "server/admin/http/http_server.hpp"

#include <gmock/gmock.h>

#include <condition_variable>
#include <fstream>
#include <future>
#include <list>
#include <mutex>

#include "net/transport/enet/resolver.hpp"
#include "server/admin/http/http_client.hpp"
#include "sim/input_error.hpp"
#include "tests/server/admin/raw_connection.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba::test {
namespace {

// It fails the test after a minute's wait.
class Semaphore {
 public:
  void release(std::size_t count = 1) {
    const std::scoped_lock lock(mutex_);
    count_ += count;
    released_.notify_all();
  }

  void acquire() {
    std::unique_lock lock(mutex_);
    ASSERT_TRUE(released_.wait_for(lock, std::chrono::minutes{1}, [&] { return count_ > 0; }));
    --count_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  std::size_t count_ = 0;
};

// "/now" is answered at once. All else gets a worker: "/hang" waits until it is released, "/throw" throws,
// "/file" is a download, and any other path echoes the body.
class HttpServing : public testing::Test {
 protected:
  HttpServing() { server.emplace(Address::ipv4({127, 0, 0, 1}, 0), handlers); }
  ~HttpServing() override { released.release(HttpServer::max_workers); }

  HttpResponse work(const HttpRequest& request) {
    if (request.path == "/throw") throw std::runtime_error("a fault");
    if (request.path == "/file") return HttpResponse::download(file);
    if (request.path == "/from") return {200, request.from.ip_text()};
    if (request.path == "/hang") {
      hanging.release();
      released.acquire();
      ++finished;
    }
    return {200, request.body};
  }

  std::uint16_t port() const { return server->address().port; }
  HttpClient client() const { return {server->address(), std::chrono::seconds{60}}; }
  RawConnection get(const std::string& path) const { return {port(), "GET " + path + " HTTP/1.1\r\n\r\n"}; }
  // Returns once its handler runs.
  void hang() {
    hung.emplace_back(port(), "GET /hang HTTP/1.1\r\n\r\n");
    hanging.acquire();
  }

  TempFolder folder;
  std::filesystem::path file = folder.path() / "file";
  Semaphore hanging;
  Semaphore released;
  std::atomic<int> finished = 0;
  HttpServer::Handlers handlers{
      [](const HttpRequest& request) {
        return request.path == "/now" ? std::optional(HttpResponse{200, "abc"}) : std::nullopt;
      },
      [this](const HttpRequest& request) { return work(request); }};
  std::optional<HttpServer> server;
  std::list<RawConnection> hung;
};

TEST_F(HttpServing, AClientThatExpectsContinueIsToldToGoOn) {
  const RawConnection post(port(), "POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n");
  const std::string go_on = "HTTP/1.1 100 Continue\r\n\r\n";
  ASSERT_EQ(post.receive(go_on.size()), go_on);
  post.send("{}");
  EXPECT_EQ(post.status(), "200");
  EXPECT_THAT(post.rest(), testing::EndsWith("\r\n\r\n{}"));
}

TEST_F(HttpServing, HeadGivesTheLengthAndNoBody) {
  const std::string answer = RawConnection(port(), "HEAD /now HTTP/1.1\r\n\r\n").rest();
  EXPECT_THAT(answer, testing::HasSubstr("Content-Length: 3\r\n"));
  EXPECT_THAT(answer, testing::EndsWith("\r\n\r\n"));
  EXPECT_THAT(RawConnection(port(), "HEAD /%FF HTTP/1.1\r\n\r\n").rest(), testing::EndsWith("\r\n\r\n"));
}

TEST_F(HttpServing, ARefusalReachesAClientThatIsStillSending) {
  const HttpResponse response = client().send("POST", "/", std::string(8 << 20, 'a'));
  EXPECT_EQ(response.status, 413);
  EXPECT_EQ(response.content_type, "application/json");
}

TEST_F(HttpServing, ARequestThatStallsGets408AndASilentConnectionIsClosed) {
  server.emplace(Address::ipv4({127, 0, 0, 1}, 0), handlers, std::chrono::seconds{1});
  const RawConnection silent(port(), "");
  EXPECT_EQ(RawConnection(port(), "GET /no").status(), "408");
  EXPECT_EQ(silent.rest(), "");
}

TEST_F(HttpServing, AHandlerThatThrowsGives500) {
  EXPECT_THAT(client().send("GET", "/throw").body, testing::HasSubstr("a fault"));
  EXPECT_EQ(get("/throw").status(), "500");
}

TEST_F(HttpServing, NoRequestWaitsForAnotherAndOneTooManyIsRefusedAtOnce) {
  for (std::size_t i = 1; i < HttpServer::max_workers; ++i) hang();
  EXPECT_EQ(get("/quick").status(), "200");
  hang();
  ASSERT_EQ(get("/quick").status(), "503");
  EXPECT_EQ(get("/now").status(), "200");
  released.release(HttpServer::max_workers);
  for (const RawConnection& connection : hung) EXPECT_EQ(connection.status(), "200");
  EXPECT_EQ(get("/quick").status(), "200");
}

TEST_F(HttpServing, StopRefusesNewRequestsAndWaitsForThoseUnderWay) {
  hang();
  std::future<int> finished_at_stop = std::async(std::launch::async, [&] {
    server->stop();
    return finished.load();
  });
  std::string status = "200";
  for (int tries = 0; status == "200" && tries < 10000; ++tries) status = get("/quick").status();
  EXPECT_EQ(status, "503");
  EXPECT_EQ(get("/now").status(), "200");
  released.release();
  EXPECT_EQ(finished_at_stop.get(), 1);
  server.reset();
  EXPECT_EQ(hung.front().status(), "200");
}

TEST_F(HttpServing, StalledDownloadsHoldUpNothing) {
  std::ofstream(file).put('a');
  std::filesystem::resize_file(file, 2 * HttpServer::max_unsent_bytes);
  for (std::size_t i = 0; i <= HttpServer::max_workers; ++i)
    ASSERT_EQ(hung.emplace_back(port(), "GET /file HTTP/1.1\r\n\r\n").status(), "200");

  std::string content;
  for (int number = 0; number < 200000; ++number) content += std::to_string(number);
  std::filesystem::remove(file);
  std::ofstream(file) << content;
  EXPECT_TRUE(client().send("GET", "/file").body == content);
  server->stop();
}

TEST_F(HttpServing, ADownloadEndsEarlyIfItsFileShrinksAndIs404IfThereIsNone) {
  EXPECT_EQ(get("/file").status(), "404");
  constexpr std::size_t bytes = std::size_t{256} << 20;
  std::ofstream(file).put('a');
  std::filesystem::resize_file(file, bytes);
  const RawConnection download = get("/file");
  ASSERT_EQ(download.status(), "200");
  std::filesystem::resize_file(file, 0);
  EXPECT_LT(download.rest().size(), bytes);
}

TEST_F(HttpServing, BothEndsSpeakIpv6) {
  try {
    server.emplace(resolve_address("[::1]:0", 0), handlers);
  } catch (const InputError& error) {
    GTEST_SKIP() << error.what();
  }
  EXPECT_EQ(client().send("GET", "/from").body, "::1");
}

TEST_F(HttpServing, APortThatIsTakenIsNamed) {
  EXPECT_THAT([&] { HttpServer(server->address(), handlers); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr(server->address().text())));
}

TEST_F(HttpServing, TheClientGivesUpOnSilenceAndCanBeUsedAgain) {
  HttpClient hasty(server->address(), std::chrono::seconds{2});
  EXPECT_THROW(hasty.send("GET", "/hang"), std::runtime_error);
  EXPECT_EQ(hasty.send("GET", "/now").body, "abc");
}

TEST_F(HttpServing, AnInterruptionEndsTheClientsCallAndEveryLaterOne) {
  HttpClient patient(server->address(), std::chrono::hours{1});
  std::future<void> watch = std::async(
      std::launch::async, [&] { patient.read_lines("/hang", 100, [](std::string_view /*line*/) {}); });
  hanging.acquire();
  patient.interrupt();
  watch.get();
  EXPECT_THROW(patient.send("GET", "/now"), std::runtime_error);

  HttpClient unused = client();
  unused.interrupt();
  EXPECT_THROW(unused.send("GET", "/now"), std::runtime_error);
}

TEST_F(HttpServing, TheClientReadsLinesUntilOneIsTooLong) {
  const std::string longest(40000, 'b');
  std::ofstream(file) << "a\n\n" << longest << "\n" << longest << "c\nd\n";
  std::vector<std::string> lines;
  client().read_lines("/file", longest.size(), [&](std::string_view line) { lines.emplace_back(line); });
  EXPECT_TRUE(lines == std::vector<std::string>({"a", "", longest}));
}

}  // namespace
}  // namespace mastaba::test
