#include "server/database/statement_log.hpp"

#include <nlohmann/json.hpp>

namespace mastaba {
namespace {

class StatementLog final : public Connection {
 public:
  explicit StatementLog(const Dialect& dialect) : dialect_(dialect) {}

  SqlRows run(std::string_view sql, const SqlRow& parameters) override {
    Json& statement = statements.emplace_back(Json::array({sql}));
    for (const SqlValue& parameter : parameters) statement.push_back(json_of_value(parameter));
    return {};
  }
  void roll_back() override {}
  Dialect dialect() const override { return dialect_; }

  Json statements = Json::array();

 private:
  Dialect dialect_;
};

SqlValue value_of_json(const Json& json) {
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number_float()) return json.get<double>();
  return json.is_number() ? SqlValue(json.get<std::int64_t>()) : SqlValue();
}

}  // namespace

Json json_of_value(const SqlValue& value) {
  return std::visit(
      []<class Content>(const Content& content) {
        if constexpr (std::is_same_v<Content, std::monostate>) {
          return Json();
        } else {
          return Json(content);
        }
      },
      value.content());
}

std::string statements_of(const std::function<void(Connection&)>& job, const Connection::Dialect& dialect) {
  StatementLog log(dialect);
  job(log);
  return json_text(log.statements);
}

void run_statements(Connection& connection, const std::string& line) {
  const Json statements = Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!statements.is_array()) return;
  for (const Json& statement : statements) {
    SqlRow parameters;
    for (std::size_t place = 1; place < statement.size(); ++place)
      parameters.push_back(value_of_json(statement[place]));
    connection.run(statement.at(0).get<std::string>(), parameters);
  }
}

}  // namespace mastaba
