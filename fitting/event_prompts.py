"""What a broadcast shows for each label, in the words of a photograph's caption."""

DESCRIPTIONS = {
    "var": [
        "a soccer referee looking at the var monitor beside the pitch",
        "video assistant referees in a room full of screens",
        "a var review graphic, checking a goal",
    ],
    "end of half game": [
        "soccer players walking off the pitch to the tunnel at half time",
        "soccer players shaking hands after the final whistle",
        "the full time score shown over a soccer stadium",
    ],
    "clearance": [
        "a defender clears the ball out of the penalty area",
        "a defender blocks a shot at the edge of the box",
        "a defender heads away a cross",
    ],
    "second yellow card": [
        "a referee shows a second yellow card and then a red card",
        "a soccer player is sent off for a second booking",
    ],
    "injury": [
        "medical staff treating an injured soccer player on the pitch",
        "an injured soccer player carried off on a stretcher",
        "a physio kneels beside a soccer player who sits on the grass",
    ],
    "ball possession": [
        "a wide view of soccer players passing the ball in midfield",
        "a team keeps possession in the middle of the pitch",
        "open play in a soccer match, seen from the main camera",
    ],
    "throw in": [
        "a soccer player takes a throw-in",
        "a soccer player on the touchline holds the ball over his head with both hands",
    ],
    "show added time": [
        "the fourth official holds up a board with the minutes of added time",
        "an electronic board shows stoppage time",
    ],
    "shot off target": [
        "a striker shoots wide of the goal",
        "a soccer player shoots from the edge of the penalty area",
        "a soccer player holds his head after missing a chance",
    ],
    "start of half game": [
        "kick-off at the centre circle of a soccer pitch",
        "two teams stand in their own halves, waiting for kick-off",
        "a wide view of the stadium and the halfway line as the match starts",
    ],
    "substitution": [
        "a soccer player is substituted",
        "a substitute comes on to replace his teammate at the touchline",
        "the fourth official holds up the substitution board",
        "a substituted player walks to the bench and greets the coach",
        "a substitute waits on the sideline in front of the dugout",
    ],
    "saved by goal-keeper": [
        "a goalkeeper dives to make a save",
        "a goalkeeper catches the ball in front of his goal",
        "a shot on target is saved by the goalkeeper",
    ],
    "red card": [
        "a referee shows a red card",
        "a soccer referee holds up a red card and sends a player off",
    ],
    "lead to corner": [
        "the ball is deflected behind the goal line for a corner",
        "a winger's cross is blocked near the byline",
    ],
    "ball out of play": [
        "the ball rolls over the touchline and out of play",
        "a goalkeeper places the ball for a goal kick",
    ],
    "off side": [
        "the assistant referee raises his flag for offside",
        "a replay with an offside line drawn across the pitch",
    ],
    "goal": [
        "a soccer player scores a goal",
        "the ball goes past the goalkeeper into the net",
        "a goal is scored from inside the penalty area",
        "soccer players celebrating a goal",
        "a goalscorer runs to the fans in celebration",
    ],
    "penalty": [
        "a soccer player takes a penalty kick",
        "a penalty taker faces the goalkeeper alone from the penalty spot",
        "a penalty shoot-out",
    ],
    "yellow card": [
        "a referee shows a yellow card",
        "a soccer referee raises his arm to book a player",
        "a referee talks to a player and cautions him",
        "soccer players argue with the referee",
    ],
    "foul lead to penalty": [
        "an attacker is brought down inside the penalty area",
        "the referee points to the penalty spot",
    ],
    "corner": [
        "a soccer player takes a corner kick",
        "the ball is placed beside the corner flag",
        "players crowd the six-yard box, waiting for a corner kick",
    ],
    "free kick": [
        "a soccer player takes a free kick",
        "defenders line up in a wall for a free kick",
        "a wide view of a free kick outside the penalty area",
    ],
    "foul with no card": [
        "a soccer player is fouled by an opponent",
        "a sliding tackle trips a soccer player",
        "two soccer players collide in a challenge for the ball",
        "a soccer player lies on the grass after a foul",
    ],
}

SOCCER = [
    "a soccer match on television",
    "a wide view of a soccer pitch",
    "a close-up of a soccer player",
    "a soccer referee",
    "soccer fans in the stands of a stadium",
    "a soccer coach by the bench",
    "amateurs playing soccer",
    "a soccer goal and a goalkeeper",
]

NOT_SOCCER = [
    "a basketball game",
    "a tennis match",
    "an american football game",
    "a rugby match",
    "an ice hockey game",
    "a baseball game",
    "a cricket match",
    "a volleyball match",
    "a golf course",
    "a motor race",
    "a person talking to the camera",
    "people indoors",
    "a scene from a film",
    "a concert",
    "a city street with traffic",
    "a landscape",
    "a garden with a lawn",
    "the sea and the sky",
    "an animal",
    "food on a table",
    "an object in a room",
    "a cartoon",
    "a computer screen",
    "a page of text",
    "a test pattern with colour bars",
    "random noise",
    "a blank picture of one colour",
    "abstract shapes",
]
