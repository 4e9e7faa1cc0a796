#include "server/admin/http/http_message.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "tests/support/seed.hpp"

namespace mastaba::test {
namespace {

using ParseProgress = HttpRequestParser::Progress;

// "METHOD path body", the status of a refusal, or "waits".
std::string outcome_in_pieces(std::string_view bytes, std::size_t piece_bytes) {
  HttpRequestParser parser({});
  for (std::size_t start = 0; start < bytes.size(); start += piece_bytes) {
    const ParseProgress progress = parser.feed(bytes.substr(start, piece_bytes));
    if (progress == ParseProgress::Complete)
      return parser.request().method + " " + parser.request().path + " " + parser.request().body;
    if (progress != ParseProgress::Refused) continue;
    EXPECT_TRUE(nlohmann::json::parse(parser.refusal().body).at("error").is_string());
    return std::to_string(parser.refusal().status);
  }
  return "waits";
}

// It must be the same however the network splits the bytes.
std::string outcome_of(std::string_view bytes) {
  std::string whole = outcome_in_pieces(bytes, bytes.size());
  for (const std::size_t piece_bytes : {1, 7, 4096})
    EXPECT_EQ(outcome_in_pieces(bytes, piece_bytes), whole) << "in pieces of " << piece_bytes;
  return whole;
}

std::string outcome_of_target(const std::string& target) {
  return outcome_of("GET " + target + " HTTP/1.1\r\nHost: a\r\n\r\n");
}

std::string outcome_of_post(const std::string& header_lines, const std::string& body = "") {
  return outcome_of("POST / HTTP/1.1\r\n" + header_lines + "\r\n" + body);
}

std::string header_line_of(std::size_t bytes) { return "A: " + std::string(bytes - 5, 'a') + "\r\n"; }

const std::string chunked_line = "Transfer-Encoding: chunked\r\n";

TEST(HttpParser, EveryFormOfTargetGivesItsDecodedPath) {
  EXPECT_EQ(outcome_of_target("/a?b=/c%zz"), "GET /a ");
  EXPECT_EQ(outcome_of_target("/a%20b+c%3Fd%2f%c3%A9%2525"), "GET /a b+c?d/\xC3\xA9%25 ");
  EXPECT_EQ(outcome_of_target("HTTP://[::1]:27601/a?b"), "GET /a ");
  EXPECT_EQ(outcome_of_target("https://host?b/c"), "GET / ");
  for (const char* bad : {"a", "ftp://host/a", "/%", "/%4", "/%4g", "/%-1", "/%FF", "/\xFF", "/%C3", "/%00"})
    EXPECT_EQ(outcome_of_target(bad), "400") << bad;
  const std::string name = "a/b?c#d %2D+\xC3\xA9";
  EXPECT_EQ(outcome_of_target("/" + percent_encoded(name)), "GET /" + name + " ");
}

TEST(HttpParser, EachLimitIsExact) {
  const std::string longest = "/" + std::string(1024 - std::string_view("GET / HTTP/1.1").size(), 'a');
  EXPECT_EQ(outcome_of_target(longest), "GET " + longest + " ");
  EXPECT_EQ(outcome_of_target(longest + "a"), "414");
  EXPECT_EQ(outcome_of("GET /" + std::string(20000, 'a')), "414");

  EXPECT_EQ(outcome_of_post(header_line_of(9000)), "POST / ");
  EXPECT_EQ(outcome_of_post(header_line_of(16384)), "POST / ");
  EXPECT_EQ(outcome_of_post(header_line_of(16385)), "431");
  EXPECT_EQ(outcome_of_post(header_line_of(9000) + header_line_of(9000)), "431");

  const std::string body(65536, 'b');
  EXPECT_EQ(outcome_of_post("Content-Length: 65536\r\n", body), "POST / " + body);
  EXPECT_EQ(outcome_of_post("Content-Length: 65537\r\n"), "413");
  EXPECT_EQ(outcome_of_post(chunked_line, "10000\r\n" + body + "\r\n0\r\n\r\n"), "POST / " + body);
  EXPECT_EQ(outcome_of_post(chunked_line, "10000\r\n" + body + "\r\n1\r\nb\r\n0\r\n\r\n"), "413");
  EXPECT_EQ(outcome_of_post(chunked_line, "1;" + std::string(20000, 'a')), "431");
}

TEST(HttpParser, ABodyIsFramedByItsLengthOrInChunks) {
  EXPECT_EQ(outcome_of_post("Content-Length: 2\r\n", "{}GET / HTTP/1.1\r\n\r\n"), "POST / {}");
  EXPECT_EQ(outcome_of_post("Content-Length: 3\r\n", "{}"), "waits");
  EXPECT_EQ(outcome_of_post(chunked_line, "1;a=b\r\n{\r\n1\r\n}\r\n0\r\nA: b\r\n\r\n"), "POST / {}");
  EXPECT_EQ(outcome_of_post(chunked_line, "zz\r\n"), "400");
  EXPECT_EQ(outcome_of_post("Transfer-Encoding: gzip, chunked\r\n"), "501");
  for (const std::string& lines : std::vector<std::string>{
           "Content-Length: -1\r\n", "Content-Length: 1x\r\n", "Content-Length: 1\r\nContent-Length: 2\r\n",
           "Content-Length: 1\r\n" + chunked_line, chunked_line + "Content-Length: 1\r\n",
           "Transfer-Encoding: gzip\r\n", "Host: a\r\nHost: b\r\n", "A : b\r\n"})
    EXPECT_EQ(outcome_of_post(lines), "400") << lines;
}

TEST(HttpParser, OtherVersionsAndProtocolsAreAnsweredAtOnce) {
  EXPECT_EQ(outcome_of("\r\nGET /a HTTP/1.0\r\n\r\n"), "GET /a ");
  EXPECT_EQ(outcome_of("POST / HTTP/1.0\r\n" + chunked_line + "\r\n"), "400");
  EXPECT_EQ(outcome_of("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"), "400");
  EXPECT_EQ(outcome_of("GET / HTTP/1.1\nHost: a\n\n"), "400");
}

TEST(HttpParser, ContinueIsOwedOnceAndOnlyWhereItIsAwaited) {
  const std::string headers = "Expect: 100-Continue\r\nContent-Length: 2\r\n\r\n";
  HttpRequestParser parser({});
  EXPECT_EQ(parser.feed("POST / HTTP/1.1\r\n" + headers), ParseProgress::NeedsContinue);
  EXPECT_EQ(parser.feed("{"), ParseProgress::NeedsMore);
  EXPECT_EQ(parser.feed("}"), ParseProgress::Complete);
  EXPECT_EQ(HttpRequestParser({}).feed("POST / HTTP/1.0\r\n" + headers), ParseProgress::NeedsMore);
  EXPECT_EQ(outcome_of_post("Expect: 100-continue\r\nContent-Length: 99999\r\n"), "413");
  EXPECT_EQ(outcome_of_post("Expect: a miracle\r\n"), "417");
}

TEST(HttpParser, ATrailerCannotBringTheToken) {
  HttpRequestParser parser({});
  ASSERT_EQ(parser.feed("POST / HTTP/1.1\r\n" + chunked_line + "\r\n0\r\nAuthorization: a\r\n\r\n"),
            ParseProgress::Complete);
  EXPECT_EQ(parser.request().authorization, "");
}

TEST(HttpParser, ADamagedRequestNeverThrows) {
  const std::string sound = "POST http://a/b%20c?d HTTP/1.1\r\nExpect: 100-continue\r\n" + chunked_line +
                            "\r\n2;a=\"b\"\r\n{}\r\n0\r\nA: b\r\n c\r\n\r\n";
  constexpr std::string_view troublesome = "\r\n\t :;%\"0f\xFF";
  std::mt19937_64 random(seed());
  for (int round = 0; round < 3000; ++round) {
    std::string damaged = sound;
    for (int change = 0; change <= round % 3; ++change)
      damaged[random() % damaged.size()] = troublesome[random() % troublesome.size()];
    EXPECT_NO_THROW(outcome_in_pieces(damaged, 1 + random() % damaged.size())) << damaged;
  }
}

TEST(HttpResponseHead, ItGivesTheDateAndTheLength) {
  const std::string head = response_head({404, "abc"}, 784111777);
  EXPECT_THAT(head, testing::StartsWith("HTTP/1.1 404 Not Found\r\n"));
  EXPECT_THAT(head, testing::HasSubstr("\r\nDate: Sun, 06 Nov 1994 08:49:37 GMT\r\n"));
  EXPECT_THAT(head, testing::HasSubstr("\r\nContent-Length: 3\r\n"));
  EXPECT_THAT(head, testing::EndsWith("\r\n\r\n"));
}

}  // namespace
}  // namespace mastaba::test
