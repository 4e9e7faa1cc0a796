#include "tests/shared/net/session/scenes.hpp"

#include "net/protocol/message.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {

Level hall_level(const std::string& ground) {
  Rows rows(9, std::string(ground.size(), ' '));
  rows.push_back(ground);
  return level_from(rows, {{'S', {"spawn"}},
                           {'A', {"ankh"}},
                           {'R', {"relic"}},
                           {'D', {"door", {{"relics", std::int64_t{1}}}}},
                           {'E', {"exit"}}});
}

void edit_inputs(Client& client, InputsEdit edit) {
  const auto codebook = std::make_shared<Codebook>(GameDescription::of(tomb::game(), Tuning(tomb::game())));
  client.transport->edit_outgoing = [codebook, edit = std::move(edit)](std::vector<std::byte>& message) {
    if (type_of(message) != wire::Type::Inputs) return;
    const TickInput neutral{default_payload(tomb::game().input())};
    BitReader sent = bits_of(*open_message<wire::Inputs>(message)->bits());
    InputsHeader header = InputsHeader::read(sent, 0);
    std::vector<TickInput> inputs;
    for (TickInput input = neutral; sent.get_flag(); inputs.push_back(input))
      read_input(sent, *codebook, input);

    edit(header, inputs);

    BitWriter bits;
    header.write(bits);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      bits.put_flag(true);
      write_input(bits, *codebook, i == 0 ? neutral : inputs[i - 1], inputs[i]);
    }
    bits.put_flag(false);
    MessageWriter writer;
    const Bytes edited =
        writer.finish(wire::Type::Inputs, wire::CreateInputs(writer.builder(), writer.add(bits)));
    message.assign(edited.begin(), edited.end());
  };
}

}  // namespace mastaba::test
