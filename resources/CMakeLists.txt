# The window's help shows pages of the manual, so the list reaches into docs/.
qt_add_resources(compiled headroom.qrc)
add_library(headroom_resources_objects OBJECT ${compiled})
target_link_libraries(headroom_resources_objects PRIVATE Qt6::Core)
set_target_properties(headroom_resources_objects PROPERTIES UNITY_BUILD OFF)

# Linked as objects: nothing refers to resources by name, so a linker would drop them from an archive.
add_library(headroom_resources INTERFACE)
target_link_libraries(headroom_resources INTERFACE $<TARGET_OBJECTS:headroom_resources_objects>)
add_dependencies(headroom_resources headroom_resources_objects)
