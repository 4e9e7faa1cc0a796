#pragma once

#include <cstdint>
#include <filesystem>

// The files of the folder `database`. Each generation is mastaba-N.db with its -wal and -shm, and the one
// with the highest number counts.

namespace mastaba {

std::filesystem::path generation_file(const std::filesystem::path& folder, std::uint64_t number);
std::filesystem::path log_of_database(const std::filesystem::path& file);

// Returns the number of the newest generation, or 0. A lone database of another name is a backup that is
// being restored, and becomes the first. Removes what a killed server left unfinished. Throws InputError if
// it is not clear which database is meant.
std::uint64_t find_generation(const std::filesystem::path& folder);
void remove_generations_before(const std::filesystem::path& folder, std::uint64_t number);
void remove_database_files(const std::filesystem::path& file);

// Makes the folder too, both for the owner alone. Throws DatabaseError.
void make_empty_private_file(const std::filesystem::path& file);

}  // namespace mastaba
