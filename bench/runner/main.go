// Runner runs the cases in one build of saker. The bench command builds and starts it.
package main

import (
	"log"

	"github.com/saker-go/json/bench/race"
)

func main() {
	log.SetFlags(0)
	race.AnswerProbe()
	race.AnswerOrder(race.Cases)
	log.Fatal("runner: only the bench command starts this program")
}
