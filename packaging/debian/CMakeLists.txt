include(GNUInstallDirs)
install(TARGETS headroom)
string(TOLOWER ${CMAKE_INSTALL_DOCDIR} doc_dir)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${doc_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc_dir})
install(FILES copyright DESTINATION ${doc_dir})

install(FILES headroom.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES headroom-mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME headroom.xml)
install(FILES local.headroom.Headroom.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/headroom.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

# The notices of the libraries that are compiled in, from their own packages.
foreach(library IN ITEMS libsqlitecpp-dev libfast-float-dev libfccp-dev libsimdjson-dev)
    install(FILES /usr/share/doc/${library}/copyright DESTINATION ${doc_dir}/third-party RENAME ${library} OPTIONAL)
endforeach()

# The manual page is the program's own help.
find_program(HELP2MAN help2man REQUIRED)
add_custom_command(OUTPUT headroom.1.gz
    COMMAND ${HELP2MAN} --no-info --include ${CMAKE_CURRENT_SOURCE_DIR}/headroom.h2m --output headroom.1 $<TARGET_FILE:headroom>
    COMMAND gzip -9nf headroom.1
    DEPENDS headroom headroom.h2m VERBATIM)
add_custom_target(headroom_manual ALL DEPENDS headroom.1.gz)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/headroom.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME headroom)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "dashboard for Microsoft Fabric capacity admins")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Headroom keeps years of a Fabric capacity's 30-second history on your own
computer. It shows who was throttled and when, finds the cause, replays the
load on another size, and exports the chart or a report.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What no linker shows: the platform plugins, the typeface, time zones, trust in certificates, and the SQL used.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter, tzdata, ca-certificates, libsqlite3-0 (>= 3.35)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS azure-cli)
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/maintainer.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/changelog.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
