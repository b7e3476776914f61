cmake_minimum_required(VERSION 4.4)
project(Headroom VERSION 0.2.0 DESCRIPTION "A dashboard for Microsoft Fabric capacity admins" LANGUAGES C CXX)

set(oldest_gcc 16)
if(MINGW)
    set(oldest_gcc 15) # The newest cross compiler that conda-forge has.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest_gcc)
    message(FATAL_ERROR "Headroom needs GCC ${oldest_gcc} or later, and this is GCC ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and the scan doubles the build's steps.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(BUILD_TESTING "Build the tests and the benchmark" ON)
option(HEADROOM_FUZZ "Build the libFuzzer target for the readers (needs Clang)" OFF)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Svg PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION "") # Debian's SQLiteCpp still uses this name.
find_package(SQLiteCpp REQUIRED)
find_package(simdjson REQUIRED)
find_package(FastFloat REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(XLSXWRITER REQUIRED IMPORTED_TARGET xlsxwriter)
find_path(FAST_CPP_CSV_PARSER_DIR libfccp/csv.h REQUIRED)

# What every target is compiled with. The presets turn warnings into errors.
add_library(headroom_options INTERFACE)
target_include_directories(headroom_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(headroom_options INTERFACE QT_DISABLE_DEPRECATED_BEFORE=0x060400 NOMINMAX)
target_link_libraries(headroom_options INTERFACE Qt6::Core Threads::Threads)
if(MSVC)
    target_compile_options(headroom_options INTERFACE /W4 /utf-8)
else()
    # No fused multiply-add, so that a seed gives the same simulation on every processor.
    target_compile_options(headroom_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
        -Wno-sign-conversion -ffp-contract=off)
    if(MINGW)
        # It is built in large units.
        target_compile_options(headroom_options INTERFACE -Wa,-mbig-obj -Wno-subobject-linkage)
        target_link_options(headroom_options INTERFACE LINKER:--stack,8388608) # As on Linux, where the limits were set.
    endif()
endif()

# Includes are spelled from the project's root, so the compiler alone would let any file include any other.
file(GLOB_RECURSE layered_sources CONFIGURE_DEPENDS app/*.cpp app/*.h core/*.cpp core/*.h ui/*.cpp ui/*.h)
add_custom_command(OUTPUT layers.checked
    COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/CheckLayers.cmake
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked
    DEPENDS CheckLayers.cmake ${layered_sources}
    COMMENT "Checking the layers"
    VERBATIM)
add_custom_target(check_layers DEPENDS layers.checked)
add_dependencies(headroom_options check_layers)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
if(WIN32)
    add_subdirectory(packaging/windows)
elseif(LINUX)
    add_subdirectory(packaging/debian)
endif()
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
