#pragma once

#include <type_traits>
#include <utility>

#include "mastaba/sim/fields.hpp"

// Finds the first mistake in a struct's list of fields, so that the compiler prints one message about it.

namespace mastaba {
namespace detail {

template <std::size_t>
struct AnyValue {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

// Padding can hide a member from sizeof, but not from a count of initialisers.
template <class T, std::size_t... Index>
constexpr bool takes_initialisers(std::index_sequence<Index...> /*count*/) {
  return requires { T{AnyValue<Index>{}...}; };
}

template <class A, class B>
constexpr int same_member(const A& a, const B& b) {
  if constexpr (std::is_same_v<A, B>) return a.member == b.member ? 1 : 0;
  return 0;
}

template <class... Fields>
constexpr bool all_distinct(const Fields&... fields) {
  [[maybe_unused]] const auto listed_once = [&](const auto& one) {
    return (same_member(one, fields) + ... + 0) == 1;
  };
  return (listed_once(fields) && ...);
}

}  // namespace detail

template <class T>
inline constexpr bool lists_every_field = [] {
  constexpr auto fields = T::describe().fields;
  constexpr std::size_t listed = std::tuple_size_v<decltype(fields)>;
  return !detail::takes_initialisers<T>(std::make_index_sequence<listed + 1>{}) &&
         std::apply([](const auto&... all) { return detail::all_distinct(all...); }, fields);
}();

namespace detail {

template <class...>
constexpr bool never = false;

// The compiler names the struct and the field's type when it instantiates one of these.
struct NoMistake {};
template <class Struct, class Type>
struct FloatingPointField {
  static_assert(never<Type>,
                "a field cannot be a float or a double: make it a Fixed, and write 0.5 as 0.5_fx");
};
template <class Struct, class Enum>
struct EnumWithoutNames {
  static_assert(
      never<Enum>,
      "this enum needs names: beside it, write "
      "constexpr std::array<std::string_view, N> enum_names(Enum), which returns the name of each value");
};
template <class Struct, class Enum>
struct WideEnum {
  static_assert(never<Enum>, "an enum in a field is one byte wide: write enum class Name : std::uint8_t");
};
template <class Struct>
struct FieldLeftOut {
  static_assert(never<Struct>,
                "describe() must list each of the struct's fields once: add field(name, &Struct::member)");
};
template <class Struct, class Type>
struct UndescribedType {
  static_assert(never<Type>,
                "this type is not plain data with a describe(): for a string write Text<32>, for a vector "
                "List<T, 8>, and give a struct static constexpr auto describe()");
};

template <class T, class... Types>
constexpr bool is_any_of = (std::is_same_v<T, Types> || ...);
template <class T>
constexpr bool is_plain_field =
    std::is_integral_v<T> ||
    is_any_of<T, Fixed, Vec2, Box, EntityId, PlayTick, ArchetypeId, StateId, ModuleId, ModeId>;
template <std::size_t Capacity>
inline constexpr bool is_plain_field<Text<Capacity>> = true;

// The type of a list's items, or void for what is no list.
template <class T>
struct ItemOf : std::type_identity<void> {};
template <class T, std::size_t Count>
struct ItemOf<std::array<T, Count>> : std::type_identity<T> {};
template <class T, std::size_t Capacity>
struct ItemOf<List<T, Capacity>> : std::type_identity<T> {};

template <class... Mistakes>
struct FirstOf : std::type_identity<NoMistake*> {};
template <class First, class... Rest>
struct FirstOf<First, Rest...>
    : std::conditional_t<std::is_same_v<First, NoMistake*>, FirstOf<Rest...>, std::type_identity<First>> {};

template <class Fields>
struct MistakeAmong;
template <class Struct>
using MistakeWithin = typename MistakeAmong<decltype(Struct::describe().fields)>::type;

// Only its type matters: a pointer to one of the above. `Type` is that of a field of `Struct`.
template <class Struct, class Type>
auto first_mistake() {
  if constexpr (is_plain_field<Type>) {
    return static_cast<NoMistake*>(nullptr);
  } else if constexpr (std::is_floating_point_v<Type>) {
    return static_cast<FloatingPointField<Struct, Type>*>(nullptr);
  } else if constexpr (std::is_enum_v<Type> && !requires { enum_names(Type{}); }) {
    return static_cast<EnumWithoutNames<Struct, Type>*>(nullptr);
  } else if constexpr (std::is_enum_v<Type>) {
    return static_cast<std::conditional_t<sizeof(Type) == 1, NoMistake, WideEnum<Struct, Type>>*>(nullptr);
  } else if constexpr (!std::is_void_v<typename ItemOf<Type>::type>) {
    return first_mistake<Struct, typename ItemOf<Type>::type>();
  } else if constexpr (!requires { Type::describe(); }) {
    return static_cast<UndescribedType<Struct, Type>*>(nullptr);
  } else if constexpr (!std::is_same_v<MistakeWithin<Type>, NoMistake*>) {
    return MistakeWithin<Type>{};
  } else if constexpr (!std::is_aggregate_v<Type> || !std::is_trivially_copyable_v<Type>) {
    return static_cast<UndescribedType<Struct, Type>*>(nullptr);
  } else {
    return static_cast<std::conditional_t<lists_every_field<Type>, NoMistake, FieldLeftOut<Type>>*>(nullptr);
  }
}

template <class... Structs, class... Types>
struct MistakeAmong<std::tuple<FieldSpec<Structs, Types>...>>
    : FirstOf<decltype(first_mistake<Structs, std::remove_cv_t<Types>>())...> {};

}  // namespace detail
}  // namespace mastaba
