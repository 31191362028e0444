import sungkaan

if sungkaan.__file__.endswith(".py"):  # as plain mpremote copies it
    from sungkaan.from_source import main
else:
    from sungkaan.app import main

main()
