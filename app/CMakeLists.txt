file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(headroom_app OBJECT ${sources})
target_link_libraries(headroom_app PUBLIC headroom_ui)
target_compile_definitions(headroom_app PRIVATE HEADROOM_VERSION="${PROJECT_VERSION}")
target_precompile_headers(headroom_app PRIVATE <QCommandLineParser> <QTimeZone> <functional> <stop_token> <variant>)

add_executable(headroom)
target_link_libraries(headroom PRIVATE headroom_app headroom_resources)
if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # So that the package runs on a Debian 12 whose C++ library is older than the compiler's.
    target_link_options(headroom PRIVATE $<$<CONFIG:Release>:-static-libstdc++ -static-libgcc>)
endif()

if(WIN32)
    # The same program, for which Windows opens no console. The C runtime calls its main() all the same.
    add_executable(headroom-window WIN32)
    set_target_properties(headroom-window PROPERTIES qt_no_entrypoint ON)
    target_link_libraries(headroom-window PRIVATE headroom_app headroom_resources)
endif()
