Feature: A club that admits by approval

  Scenario: Leader
    When I found the club "rooks"
    And I describe the club "rooks" as "We meet on Fridays."
    And I set the admission to the club "rooks" to "approval"
    And I ask for the link of the club "rooks"
    And I wait for the other bots
    And I wait for the other bots
    And I list the requests to join the club "rooks"
    And I decline "Pest" for the club "rooks"
    And I approve "Member" for the club "rooks"
    And I approve "Visitor" for the club "rooks"
    And I promote "Member" in the club "rooks"
    And I demote "Member" in the club "rooks"
    And I remove "Visitor" from the club "rooks"
    And I wait for the other bots
    And I wait for the other bots
    And I begin a new season in the club "rooks"
    And I close the club "rooks"

  Scenario: Member
    When I wait for the other bots
    And I list the clubs
    And I join the club "rooks"
    And I wait for the other bots
    And I wait for the other bots
    And I list my clubs
    Then the answer contains "rooks"
    When I look at the club "rooks"
    Then the answer contains "We meet on Fridays."
    When I list the tournaments of the club "rooks"
    And I ask for the season of the club "rooks"
    And I ask for my score against "Leader"
    And I leave the club "rooks"
    And I wait for the other bots

  Scenario: Visitor
    When I ask for the rules of the hall
    And I ask whom to contact
    And I choose the name "Mia"
    Then I am refused as "forbidden"
    When I wait for the other bots
    And I join the club "rooks"
    And I wait for the other bots
    And I wait for the other bots
    And I join the club "rooks"
    Then I am refused as "forbidden"
    When I wait for the other bots

  Scenario: Pest
    When I wait for the other bots
    And I join the club "rooks"
    And I wait for the other bots
    And I hold the tournament "knockout chess club rooks"
    Then I am refused as "forbidden"
