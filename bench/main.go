// Bench races saker against other JSON libraries.
package main

import (
	"flag"
	"fmt"
	"log"

	"github.com/saker-go/json/bench/race"
)

var corpus = flag.String("corpus", "", "`folder` of the public .json.gz documents (default: generated stand-ins)")

func main() {
	flag.Parse()
	cases, err := race.Cases(*corpus)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range cases {
		fmt.Println(c.Name())
	}
}
