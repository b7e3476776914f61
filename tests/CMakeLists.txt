if(HEADROOM_FUZZ)
    add_executable(fuzz_readers fuzz/fuzz_readers.cpp)
    target_link_libraries(fuzz_readers PRIVATE headroom_import -fsanitize=fuzzer)
    return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)
pkg_check_modules(HTTPLIB REQUIRED cpp-httplib)
# Its classes depend on the options that it was built with.
set_source_files_properties(support/mock_eventhouse.cpp support/mock_power_bi.cpp support/mock_webhook.cpp
    PROPERTIES COMPILE_OPTIONS "${HTTPLIB_CFLAGS}" SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

set_source_files_properties(support/permissions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

add_executable(mock_azure_cli azure_cli/main.cpp)
target_link_libraries(mock_azure_cli PRIVATE headroom_options)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(headroom_test_support STATIC ${support_sources})
target_link_libraries(headroom_test_support PUBLIC headroom_notify headroom_settings
    Qt6::Test SQLiteCpp
    PRIVATE ${HTTPLIB_LINK_LIBRARIES})
target_compile_definitions(headroom_test_support PUBLIC
    TEST_DATA_DIR="${CMAKE_CURRENT_SOURCE_DIR}/data" HEADROOM_PROGRAM="$<TARGET_FILE:headroom>"
    AZURE_CLI_PROGRAM="$<TARGET_FILE:mock_azure_cli>")
add_dependencies(headroom_test_support mock_azure_cli)
# Tests compile three times as fast unoptimised, and spend their time in the product's code.
target_compile_options(headroom_test_support PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_precompile_headers(headroom_test_support PRIVATE <QTest> <QJsonArray> <QJsonObject> <QProcess> <random> <stop_token>)

function(headroom_test source)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    target_link_libraries(${name} PRIVATE headroom_test_support ${ARGN})
    if(NOT ARGN AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${name} REUSE_FROM headroom_test_support)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;HEADROOM_SETTINGS_DIR=${CMAKE_CURRENT_BINARY_DIR}/settings")
endfunction()

file(GLOB plain_tests CONFIGURE_DEPENDS core/*_test.cpp cli/*_test.cpp)
foreach(source ${plain_tests})
    headroom_test(${source})
endforeach()
file(GLOB window_tests CONFIGURE_DEPENDS ui/*_test.cpp)
foreach(source ${window_tests})
    headroom_test(${source} headroom_ui headroom_resources)
endforeach()

# Those that the thread sanitizer runs.
set(threaded_tests app_window_test background_test dialogs_test home_window_test live_test plan_test upgrade_window_test window_test
    each_history_test formats_test many_files_test merge_test monitor_test sync_test)
set_tests_properties(${threaded_tests} PROPERTIES LABELS threads)
add_custom_target(threaded_tests)
add_dependencies(threaded_tests headroom ${threaded_tests})

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*)
add_executable(headroom_bench EXCLUDE_FROM_ALL ${bench_sources} support/mock_eventhouse.cpp)
target_link_libraries(headroom_bench PRIVATE headroom_ui headroom_resources Qt6::Test SQLiteCpp SQLite3::SQLite3
    QCustomPlotQt6::QCustomPlotQt6 ${HTTPLIB_LINK_LIBRARIES})
target_compile_definitions(headroom_bench PRIVATE HEADROOM_PROGRAM="$<TARGET_FILE:headroom>")

add_executable(headroom_screenshots EXCLUDE_FROM_ALL tour/screenshots.cpp)
target_link_libraries(headroom_screenshots PRIVATE headroom_ui headroom_resources Qt6::Test)

# So that lint sees the fuzz target without Clang's runtime.
add_library(fuzz_readers_source OBJECT EXCLUDE_FROM_ALL fuzz/fuzz_readers.cpp)
target_link_libraries(fuzz_readers_source PRIVATE headroom_import)
