from sungkaan.app import main

main()
